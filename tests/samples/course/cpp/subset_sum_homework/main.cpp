// Homework 7
// Can the parcels be split evenly between two vans?
// The program returns 4 if they cannot.

#include <iostream>
#include <iomanip>
#include <string>

using namespace std;

const int MAX_PARCELS = 12;

// Function prototypes
bool canLoad(const int[], int, int, int &, string = "");
int totalWeight(const int (&)[MAX_PARCELS], int);

int main()
{
    int weight[MAX_PARCELS];   // only the first count entries are filled in
    int count = 0, attempts = 0;

    cout << "Enter weights, then 0: ";
    while (count < MAX_PARCELS && cin >> weight[count] && weight[count] != 0)
        count++;

    int total = totalWeight(weight, count);
    cout << "\nTotal" << setw(6) << setfill('.') << total << endl;

    bool even = canLoad(weight, count, total / 2, attempts);
    if (!even)
    {
        cout << "No even split. Trying one kilogram less." << endl;
        canLoad(weight, count, total / 2 - 1, attempts, "(uneven)");
    }
    cout << attempts << " attempts" << endl;
    return even ? 0 : 4;
}

//*************************************************
// canLoad tries each parcel in and out of the van *
//*************************************************
bool canLoad(const int weight[], int size, int room, int &attempts, string chosen)
{
    attempts++;
    if (room == 0)
    {
        cout << "First van: " << chosen << endl;
        return true;
    }
    else if (size == 0 || room < 0)
        return false;
    else
        return canLoad(weight, size - 1, room - weight[size - 1], attempts,
                       chosen + " " + to_string(weight[size - 1]))
            || canLoad(weight, size - 1, room, attempts, chosen);
}

int totalWeight(const int (&weight)[MAX_PARCELS], int size)
{
    return size == 0 ? 0 : weight[size - 1] + totalWeight(weight, size - 1);
}
