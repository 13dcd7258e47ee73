// The protocol of src/runtime/count/bias.h, for the spin model checker. The holder of a bias retains an object twice
// while two other threads retain it once each. The holder's stores wait in a queue, as in a CPU's store buffer, and
// the barrier is what empties it.
//
// -DFAULT=NAME plants a fault, to show that the assertion can fail, and -DFAULT=0 none.
#define SKIPS_BARRIER 1
#define IGNORES_WINDOW 2
#define CHECKS_BEFORE_WINDOW 3
#define ENDS_EARLY 4

#define BIASED 128 // in the header, above the count

byte header = BIASED;
bool seat_has_bias = true, in_window, ended, locked;

mtype = {WINDOW, HEADER};
chan stores = [6] of {mtype, byte};

// A thread sees its own stores at once.
byte own_header, own_header_stores;
#define HEADER_SEEN_BY_HOLDER (own_header_stores -> own_header : header)

active proctype store_buffer() {
    byte value;
end:
    do
    :: atomic { stores ? WINDOW, value -> in_window = value }
    :: atomic { stores ? HEADER, value -> header = value; own_header_stores-- }
    od
}

inline bias_end() {
    if
    :: ended
    :: else ->
        atomic { !locked -> locked = true }
        if
        :: ended
        :: else ->
            seat_has_bias = false;
            ended = FAULT == ENDS_EARLY;
            FAULT == SKIPS_BARRIER || len(stores) == 0;
            FAULT == IGNORES_WINDOW || !in_window;
            ended = true
        fi;
        locked = false
    fi
}

inline retain_unusual() {
    if
    :: header & BIASED -> bias_end(); header = header & ~BIASED
    :: else
    fi;
    header++
}

inline retain_as_holder() {
    seen = HEADER_SEEN_BY_HOLDER;
    stored = false;
    if
    :: seen & BIASED ->
        early = seat_has_bias;
        stores ! WINDOW, true;
        if
        :: (FAULT == CHECKS_BEFORE_WINDOW -> early : seat_has_bias) ->
            atomic { own_header = seen + 1; own_header_stores++; stores ! HEADER, own_header; stored = true }
        :: else
        fi;
        stores ! WINDOW, false
    :: else
    fi;
    if
    :: stored
    :: else -> len(stores) == 0; retain_unusual() // an atomic operation waits for the thread's own stores
    fi
}

byte finished;

active proctype holder() {
    byte seen;
    bool stored, early;
    retain_as_holder();
    retain_as_holder();
    finished++
}

active [2] proctype other() { retain_unusual(); finished++ }

active proctype judge() {
    finished == 3 && len(stores) == 0;
    assert(header == 4)
}
