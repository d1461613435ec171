#ifndef INTLIST_H
#define INTLIST_H
#include <iosfwd>

class IntList
{
public:
    static int copies;
    IntList() : head(nullptr) {}
    IntList(const IntList& other);
    IntList& operator=(const IntList& other);
    ~IntList() { delete head; }
    bool empty() const { return head == nullptr; }
    void push(int value) { head = new Node{value, head}; }
    int pop();
    friend std::ostream& operator<<(std::ostream& out, const IntList& list);

private:
    struct Node
    {
        int value;
        Node* next;
        ~Node() { delete next; }
    };
    static Node* clone(const Node* from);
    Node* head;
};
#endif
