total = 0
for price in input().split():
    total += int(price)
print(total)
