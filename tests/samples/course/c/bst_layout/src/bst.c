#include <stdio.h>
#include <stdlib.h>
#include "../include/bst.h"

struct tnode *
insert(struct tnode *t, int key)
{
	if (t == NULL) {
		struct tnode *new = calloc(1, sizeof(struct tnode));
		new->key = key;
		return new;
	}
	if (key < t->key)
		t->left = insert(t->left, key);
	else if (key > t->key)
		t->right = insert(t->right, key);
	return t;
}

static inline int
smallest(const struct tnode *t)
{
	return t->left ? smallest(t->left) : t->key;
}

struct tnode *
delete(struct tnode *t, int key)
{
	if (t == NULL)
		return NULL;
	if (key < t->key) {
		t->left = delete(t->left, key);
	} else if (key > t->key) {
		t->right = delete(t->right, key);
	} else if (t->left && t->right) {
		t->key = smallest(t->right);
		t->right = delete(t->right, t->key);
	} else {
		struct tnode *child = t->left ? t->left : t->right;
		free(t);
		t = child;
	}
	return t;
}

void
sideways(const struct tnode *t, int depth)
{
	if (t == NULL)
		return;
	sideways(t->right, depth + 1);
	printf("%*d\n", 4 * depth + 2, t->key);
	sideways(t->left, depth + 1);
}

void
destroy(struct tnode *t)
{
	if (t) { destroy(t->left); destroy(t->right); free(t); }
}
