input()
seen = {}
pairs = 0
for colour in input().split():
    pairs += seen.get(colour, 0)
    seen[colour] = seen.get(colour, 0) + 1
print(pairs)
