// Nearly every call here is to an accessor of another file, so all of it is optimised.
// test: flags -O2
#import "box.h"

void fill(Box *box, Box *other) {
    box.flag = true;
    box.tiny = -3;
    box.small = 65535;
    box.number = -7;
    box.spare = 99;
    box.large = -(1L << 40);
    box.single = 0.5F;
    box.real = 0.25;
    box.text = "t";
    box.next = other;
    box.written = other;
    box.signal = 0;
}

double total(Box *box) {
    double integers = box.flag + box.tiny + box.small + box.number + (double)box.large;
    return integers + box.single + box.real + (box.text ? 1 : 0) + box.next.number + box.written.number;
}

int number_of(Box *box) { return box.number; }
int next_number(Box *box) { return box.next.number; }

int read_while_taken(Box *box) {
    Box *next = box.next;
    box.signal = 1;
    while (box.signal != 2) {
    }
    return next.number;
}
