#pragma once

struct tnode {
	int key;
	struct tnode *left, *right;
};

extern struct tnode *insert(struct tnode *t, int key);
extern struct tnode *delete(struct tnode *t, int key);
extern void sideways(const struct tnode *t, int depth);
extern void destroy(struct tnode *t);
