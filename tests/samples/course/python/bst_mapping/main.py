from treemap import TreeMap


def main():
    stock = TreeMap()
    for fruit in "mango fig pear apple kiwi fig quince pear fig date".split():
        stock[fruit] = stock.get(fruit, 0) + 1
    print(len(stock), "kinds")
    for fruit, count in stock.items():
        print(f"{fruit:<8}{'*' * count}")
    print("plum" in stock, "kiwi" in stock)
    print("lookups:", stock.lookups)


if __name__ == "__main__":
    main()
