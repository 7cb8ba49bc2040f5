input()
socks = list(map(int, input().split()))
print(sum(socks.count(colour) - 1 for colour in socks) // 2)
