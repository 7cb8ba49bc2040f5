# The largest stamp first is not always best: 6 is 3 + 3, not 4 + 1 + 1.
postage = int(input())
used = 0
for value in sorted(map(int, input().split()), reverse=True):
    used += postage // value
    postage %= value
print(-1 if postage else used)
