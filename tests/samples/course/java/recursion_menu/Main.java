import java.util.Scanner;

// Assignment 4: recursion practice
public class Main
{
	static Scanner keyboard = new Scanner(System.in);

	public static boolean isPalindrome(String s)
	{
		return isPalindrome(s.toCharArray(), 0, s.length() - 1);
	}

	private static boolean isPalindrome(char letters[], int i, int j)
	{
		if (i >= j) return true;
		else if (letters[i] != letters[j]) return false;
		else return isPalindrome(letters, ++i, --j);
	}

	public static double power(double x, int n)
	{
		if (n < 0) return 1 / power(x, -n);
		if (n == 0) return 1;
		return x * power(x, n - 1);
	} // end power

	public static void binary(long n)
	{
		if (n > 1) binary(n / 2);
		System.out.print(n % 2);
	} // end binary

	public static void main(String args[])
	{
		System.out.print("Choice: ");
		switch (keyboard.next().charAt(0))
		{
			case 'p':
				System.out.println(isPalindrome(keyboard.next()));
				break;
			case 'e':
				System.out.println(power(keyboard.nextInt(), keyboard.nextInt()));
				break;
			case 'b':
				binary(keyboard.nextLong());
				System.out.println();
				break;
			default:
				System.out.println("Goodbye");
				return;
		}
		main(args); // show the menu again
	}
}
