#include <stdio.h>
#include <stdlib.h>
#include "include/bst.h"

int main(int argc, char *argv[])
{
	struct tnode *root = NULL;
	char op;
	int key;

	(void)argc;
	(void)argv;
	while (scanf(" %c %d", &op, &key) == 2) {
		root = op == '+' ? insert(root, key) : delete(root, key);
	}
	sideways(root, 0);
	destroy(root);
	return EXIT_SUCCESS;
}
