#include <iostream>
#include "IntList.h"
using namespace std;

// Passing by value copies the whole list on every call.
int sumByValue(IntList list)
{
    if (list.empty())
        return 0;
    int first = list.pop();
    return first + sumByValue(list);
}

int main()
{
    IntList a;
    for (int i = 1; i <= 6; i++)
        a.push(i * i);
    IntList b;
    b = a;
    b.pop();
    cout << "a: " << a << endl << "b: " << b << endl;
    cout << "sum: " << sumByValue(a) << endl;
    cout << "copies: " << IntList::copies << endl;
    return 0;
}
