// The protocol of src/runtime/count/bias.h, for the spin model checker. The holder of a bias retains an object twice,
// a signal handler on its thread retains it once, and so do two other threads. The holder's stores wait in a queue, as
// in a CPU's store buffer. A barrier empties the queue, and like a signal it abandons a running sequence.
//
// -DFAULT=NAME plants a fault, to show that the assertion can fail, and -DFAULT=0 none.
#define SKIPS_BARRIER 1
#define BARRIER_SPARES_SEQUENCE 2
#define CHECKS_BEFORE_SEQUENCE 3
#define TRUSTS_EARLIER_LOAD 4
#define REVOKES_EARLY 5
#define TRUSTS_WITHDRAWAL 6

// A header is the epoch of its bias, or 0, above the count.
#define EPOCH_ONE 16
#define EPOCH_OF(word) ((word) / EPOCH_ONE)
#define LAST_EPOCH 2

byte header = EPOCH_ONE;
byte in_force = 1, issued = 1, revoked;
bool in_sequence, in_handler;
byte finished;

chan stores = [3] of {byte};

// A thread sees its own stores at once.
byte own_header;
#define HEADER_SEEN_BY_HOLDER (len(stores) -> own_header : header)

active proctype store_buffer() {
end:
    do
    :: stores ? header
    od
}

// Each step of the holder's thread. It stands still while its signal handler runs, and an atomic operation waits for
// the thread's own stores.
#define STEP(action) atomic { is_handler || !in_handler -> action }
#define ATOMIC_STEP(action) atomic { (is_handler || !in_handler) && len(stores) == 0 -> action }

inline note_revoked(epoch) { revoked = (revoked < epoch -> epoch : revoked) }

inline retain_as_holder() {
    STEP(seen = HEADER_SEEN_BY_HOLDER; done = false);
    STEP(early = (in_force == EPOCH_OF(seen)));
    STEP(in_sequence = (EPOCH_OF(seen) != 0));
    STEP(in_sequence = in_sequence && (FAULT == CHECKS_BEFORE_SEQUENCE -> early : in_force == EPOCH_OF(seen)));
    STEP(in_sequence = in_sequence && (FAULT == TRUSTS_EARLIER_LOAD || HEADER_SEEN_BY_HOLDER == seen));
    STEP(if
         :: in_sequence -> own_header = seen + 1; stores ! own_header; done = true; in_sequence = false
         :: else
         fi);
    // hf_retain_unusual, which gives the object a new bias if its own has been revoked.
    do
    :: done -> break
    :: else ->
        STEP(seen = HEADER_SEEN_BY_HOLDER; epoch = EPOCH_OF(seen));
        ATOMIC_STEP(if
                    :: epoch && epoch != in_force ->
                        note_revoked(epoch);
                        if
                        :: !in_force && issued < LAST_EPOCH -> issued++; in_force = issued
                        :: else
                        fi;
                        epoch = in_force
                    :: else
                    fi);
        ATOMIC_STEP(if
                    :: header == seen -> header = epoch * EPOCH_ONE + seen % EPOCH_ONE + 1; done = true
                    :: else
                    fi)
    od
}

active proctype holder() {
    byte seen, epoch;
    bool done, early, is_handler;
    retain_as_holder();
    retain_as_holder();
    finished++
}

active proctype handler() {
    byte seen, epoch;
    bool done, early, is_handler = true;
    atomic { len(stores) == 0 -> in_handler = true; in_sequence = false };
    retain_as_holder();
    atomic { in_handler = false; finished++ }
}

// No step here waits for the holder to move: the queue empties by itself.
active [2] proctype other() {
    byte seen, epoch;
    bool withdrawn_here;
    do
    :: atomic { seen = header; epoch = EPOCH_OF(seen) };
        if
        :: epoch > revoked ->
            atomic { withdrawn_here = (in_force == epoch); in_force = (withdrawn_here -> 0 : in_force) };
            if
            :: FAULT == REVOKES_EARLY -> note_revoked(epoch)
            :: else
            fi;
            if
            :: FAULT == SKIPS_BARRIER || (FAULT == TRUSTS_WITHDRAWAL && !withdrawn_here)
            :: else -> atomic { len(stores) == 0 -> in_sequence = in_sequence && FAULT == BARRIER_SPARES_SEQUENCE }
            fi;
            note_revoked(epoch)
        :: else
        fi;
        atomic {
            if
            :: header == seen -> header = seen % EPOCH_ONE + 1; break
            :: else
            fi
        }
    od;
    finished++
}

active proctype judge() {
    finished == 4 && len(stores) == 0;
    assert(header % EPOCH_ONE == 5)
}
