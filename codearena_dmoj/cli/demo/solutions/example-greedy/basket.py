prices = [int(word) for word in input().split()]
print(sum(prices))
