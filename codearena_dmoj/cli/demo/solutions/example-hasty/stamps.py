# Forgets that a postage may be impossible to make.
postage = int(input())
values = list(map(int, input().split()))
fewest = [0]
for amount in range(1, postage + 1):
    fewest.append(min(fewest[amount - value] + 1 for value in values if value <= amount))
print(fewest[postage])
