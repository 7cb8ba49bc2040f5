count = int(input())
socks = input().split()
print(sum(socks[first] == socks[second] for first in range(count) for second in range(first)))
