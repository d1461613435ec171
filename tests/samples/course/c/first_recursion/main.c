/* Practical 5: first steps with recursion */
#include<stdio.h>

unsigned long long factorial(int);
int gcd(int,int);
int isEven(unsigned), isOdd(unsigned);
void backwards(void);

int main()
{
    int a,b;
    printf("Enter two numbers: ");
    if(scanf("%d %d ",&a,&b)!=2) return 1;
    printf("\n%d! = %llu\n",a,factorial(a));
    printf("gcd = %d\n",gcd(a,b));
    printf("%d is %s\n",b,isEven(b)?"even":"odd");
    backwards();
    putchar('\n');
}

unsigned long long factorial(int n)
{
    if(n<=1)
        return(1);
    else
        return(n*factorial(n-1));
}

int gcd(int a,int b){return b?gcd(b,a%b):a;}

int isEven(unsigned n){ if(n==0) return 1; return isOdd(n-1); }
int isOdd(unsigned n){ if(n==0) return 0; return isEven(n-1); }

/* prints the rest of the line in reverse */
void backwards(void)
{
    int c;
    if((c=getchar())!=EOF && c!='\n')
    {
        backwards();
        putchar(c);
    }
}
