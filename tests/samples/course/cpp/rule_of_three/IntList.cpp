#include "IntList.h"
#include <ostream>

int IntList::copies = 0;

IntList::IntList(const IntList& other) : head(clone(other.head)) { ++copies; }

IntList& IntList::operator=(const IntList& other)
{
    IntList temp(other);
    std::swap(head, temp.head);
    return *this;
}

IntList::Node* IntList::clone(const Node* from)
{
    return from ? new Node{from->value, clone(from->next)} : nullptr;
}

int IntList::pop()
{
    Node* old = head;
    int value = old->value;
    head = old->next;
    old->next = nullptr;
    delete old;
    return value;
}

std::ostream& operator<<(std::ostream& out, const IntList& list)
{
    for (IntList::Node* n = list.head; n; n = n->next)
        out << n->value << ' ';
    return out;
}
