def permute(done: str, rest: str) -> None:
    if not rest:
        print(done)
    for letter in rest:
        others = rest.replace(letter, "")
        permute(done + letter, others)


permute("", "abc")
