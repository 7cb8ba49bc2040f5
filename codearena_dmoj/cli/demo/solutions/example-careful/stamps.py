postage = int(input())
values = list(map(int, input().split()))
impossible = postage + 1
fewest = [0]
for amount in range(1, postage + 1):
    fewest.append(
        min((fewest[amount - value] + 1 for value in values if value <= amount), default=impossible)
    )
print(fewest[postage] if fewest[postage] < impossible else -1)
