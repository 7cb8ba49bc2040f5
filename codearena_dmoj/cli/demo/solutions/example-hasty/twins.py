# Counts the pairs that can be worn at once, which is another question.
input()
socks = input().split()
print(sum(socks.count(colour) // 2 for colour in set(socks)))
