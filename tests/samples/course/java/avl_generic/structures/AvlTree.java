package structures;

import java.util.function.Consumer;

/**
 * A height-balanced search tree.
 *
 * @param <E> the element type
 */
public class AvlTree<E extends Comparable<? super E>> {
    private class Node {
        final E item;
        Node left, right;
        int height = 1;

        Node(E item) { this.item = item; }

        int tilt() { return height(left) - height(right); }

        Node refresh() {
            height = 1 + Math.max(height(left), height(right));
            return this;
        }
    }

    private Node root;

    public int height() { return height(root); }

    private int height(Node n) { return n == null ? 0 : n.height; }

    public void add(E item) { root = add(root, item); }

    private Node add(Node n, final E item) {
        if (n == null) return new Node(item);
        int order = item.compareTo(n.item);
        if (order < 0) n.left = add(n.left, item);
        if (order > 0) n.right = add(n.right, item);
        if (n.tilt() > 1) {
            if (n.left.tilt() < 0) n.left = rotateLeft(n.left);
            return rotateRight(n);
        } else if (n.tilt() < -1) {
            if (n.right.tilt() > 0) n.right = rotateRight(n.right);
            return rotateLeft(n);
        }
        return n.refresh();
    }

    private Node rotateLeft(Node n) {
        Node top = n.right;
        n.right = top.left;
        top.left = n.refresh();
        return top.refresh();
    }

    private Node rotateRight(Node n) {
        Node top = n.left;
        n.left = top.right;
        top.right = n.refresh();
        return top.refresh();
    }

    public void inOrder(Consumer<? super E> action) { inOrder(root, action); }

    private void inOrder(Node n, Consumer<? super E> action) {
        if (n == null) return;
        inOrder(n.left, action);
        action.accept(n.item);
        inOrder(n.right, action);
    }
}
