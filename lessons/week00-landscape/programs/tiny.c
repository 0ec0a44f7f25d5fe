// One tiny language, with an interpreter and a compiler.
#include <stdio.h>

typedef enum { X, NUMBER, ADD, MUL } Op;

typedef struct Node {
    Op op;
    int number;
    const struct Node *left, *right;
} Node;

static int interpret(const Node *node, int x) {
    switch (node->op) {
    case X:
        return x;
    case NUMBER:
        return node->number;
    case ADD:
        return interpret(node->left, x) + interpret(node->right, x);
    default:
        return interpret(node->left, x) * interpret(node->right, x);
    }
}

static void compile(const Node *node) {
    switch (node->op) {
    case X:
        printf("x");
        break;
    case NUMBER:
        printf("%d", node->number);
        break;
    default:
        printf("(");
        compile(node->left);
        printf(node->op == ADD ? " + " : " * ");
        compile(node->right);
        printf(")");
    }
}

int main(void) {
    Node x = {.op = X};
    Node one = {.op = NUMBER, .number = 1};
    Node square = {.op = MUL, .left = &x, .right = &x};
    Node sum = {.op = ADD, .left = &square, .right = &one};

    printf("interpreted at x = 3: %d\n", interpret(&sum, 3));
    printf("compiled: int f(int x) { return ");
    compile(&sum);
    printf("; }\n");
    return 0;
}
