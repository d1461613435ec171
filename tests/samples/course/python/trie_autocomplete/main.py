import sys
from collections import defaultdict


class Trie:
    def __init__(self):
        self.children = defaultdict(Trie)
        self.is_word = False

    def add(self, word):
        if word == "":
            self.is_word = True
        else:
            self.children[word[0]].add(word[1:])

    def __len__(self):
        return self.is_word + sum(map(len, self.children.values()))

    def __contains__(self, word):
        if not word:
            return self.is_word
        return word[0] in self.children and word[1:] in self.children[word[0]]

    def complete(self, prefix, so_far=""):
        found = [so_far] if self.is_word and not prefix else []
        return found + [
            word
            for letter, child in sorted(self.children.items())
            if prefix[:1] in ("", letter)
            for word in child.complete(prefix[1:], so_far + letter)
        ]


trie = Trie()
for w in input().split():
    trie.add(w)
print(len(trie), "words")
for query in sys.stdin.read().split():
    mark = "+" if query in trie else "-"
    sys.stdout.write(f"{mark} {query}: {trie.complete(query)}\n")
