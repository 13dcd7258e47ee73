// The weak and last-release protocol of src/runtime/lifetime, for the spin model checker. Each inline has the name of
// the function that it follows, and each statement that touches shared memory is one atomic operation of that function.
// What the runtime does under a stripe lock is one step. Memory is sequentially consistent here, and no object has a
// bias: bias.pml shows that a store under one acts as an atomic operation.
//
// -DOWNERS=2 races two owners and one weak load; -DOWNERS=1 races one owner and two loads.
// -DFAULT=NAME plants a fault, to show that the assertions can fail, and -DFAULT=0 none.
#define RETAINS_AT_ZERO 1
#define KEEPS_GENERATION 2
#define READS_ONCE 3
#define FORGETS_STRAY_RELEASE 4
#define IGNORES_HAZARDS 5

// A header: the count less one, the index of a record, and the dying bit.
#define H_DYING 1
#define H_INDEX(h) ((h) >> 1 & 3)
#define H_ONE 8
#define H_MASK 63

// A record's state: a generation, a count and three flags. A handle has the record's index in place of the count.
#define DYING 1
#define CUSTOM 2
#define CLEARED 4
#define ONE 8
#define COUNT(s) ((s) >> 3 & 7)
#define INDEX(handle) COUNT(handle)
#define GENERATION_ONE 64
#define GENERATION(s) ((s) & ~63)

#define OLD 1
#define NEW 2

byte header[3];
short state[4] = GENERATION_ONE;
byte object_of[4], hazards[4];
bool taken[4], duty[4];
short variable;

// The old object may be of a class that keeps a count of its own, and answers -retainWeakReference from it.
bool old_is_custom;
byte own_count = OWNERS;
#define IS_CUSTOM(o) ((o) == OLD && old_is_custom)

// The truth, which only assertions read.
byte references[3], deallocs[3], target;
bool freed[3], may_read_nil[2];

inline note_if_nil() {
    may_read_nil[0] = may_read_nil[0] || !references[target];
    may_read_nil[1] = may_read_nil[1] || !references[target]
}

inline gain(o) { assert(references[o] > 0); references[o]++ }
inline lose(o) { references[o]--; note_if_nil() }
inline read_header(o) { d_step { assert(!freed[o]); h = header[o] } }

inline recycle(r) {
    state[r] = GENERATION(state[r]) + (FAULT == KEEPS_GENERATION -> 0 : GENERATION_ONE);
    taken[r] = false
}

// Leaves the record's index in r.
inline record_attach(o) {
    d_step {
        r = (!taken[1] -> 1 : (!taken[2] -> 2 : 3));
        assert(!taken[r]);
        taken[r] = true;
        object_of[r] = o;
        s = state[r]
    }
    read_header(o);
    do
    :: H_INDEX(h) -> recycle(r); r = H_INDEX(h); break
    :: else ->
        state[r] = s + h / H_ONE * ONE + ONE;
        atomic {
            if
            :: header[o] == h -> header[o] = r << 1; break
            :: else -> h = header[o]
            fi
        }
    od
}

inline store(o) {
    read_header(o);
    if
    :: H_INDEX(h) -> r = H_INDEX(h)
    :: else -> record_attach(o)
    fi;
    state[r] = state[r] | (IS_CUSTOM(o) -> CUSTOM : 0);
    s = state[r];
    d_step {
        assert(!(s & (DYING | CLEARED)));
        variable = GENERATION(s) | r << 3;
        target = o;
        h = 0; s = 0; r = 0
    }
}

inline record_detach(o) { header[o] = H_DYING; recycle(r) }

inline free_destructed(o) {
    read_header(o);
    r = H_INDEX(h);
    atomic {
        if
        :: r && hazards[r] && FAULT != IGNORES_HAZARDS -> duty[r] = true
        :: else -> frees = true
        fi
    }
    if
    :: frees ->
        if
        :: r -> record_detach(o)
        :: else
        fi;
        d_step { assert(!freed[o]); freed[o] = true; frees = false }
    :: else
    fi
}

inline object_dispose(o) {
    d_step { assert(references[o] == 0); deallocs[o]++ }
    read_header(o);
    r = H_INDEX(h);
    if
    :: !r
    :: r && !(state[r] & CUSTOM) -> record_detach(o)
    :: else -> state[r] = state[r] | CLEARED
    fi;
    free_destructed(o)
}

// A retain that loses its compare-and-swap tries again, or moves the count to a record.
inline header_increment(o) {
    do
    ::  read_header(o);
        if
        :: H_INDEX(h) -> r = H_INDEX(h); break
        :: else ->
            atomic {
                if
                :: header[o] == h -> header[o] = h + H_ONE; gain(o); break
                :: else
                fi
            }
            if
            :: record_attach(o); break
            :: true
            fi
        fi
    od;
    atomic {
        if
        :: r -> state[r] = state[r] + ONE; gain(o)
        :: else
        fi;
        h = 0; s = 0; r = 0
    }
}

inline header_decrement(o) {
    read_header(o);
    if
    :: h == 0 -> lose(o)
    :: H_INDEX(h)
    :: else ->
        d_step {
            assert(!freed[o]);
            h = header[o];
            header[o] = (h - H_ONE) & H_MASK;
            if
            :: H_INDEX(h) && FAULT == FORGETS_STRAY_RELEASE -> h = H_ONE; lose(o)
            :: !H_INDEX(h) -> lose(o)
            :: else
            fi
        }
    fi;
    if
    :: H_INDEX(h) ->
        d_step { r = H_INDEX(h); s = state[r]; state[r] = s - ONE; lose(o); assert(!(s & DYING)) }
        if
        :: COUNT(s) == 1 -> state[r] = s - ONE + DYING; last = true
        :: else
        fi
    :: h == 0 -> header[o] = H_DYING; last = true
    :: else
    fi
}

inline release(o) {
    if
    :: IS_CUSTOM(o) -> d_step { assert(!freed[o]); own_count--; last = own_count == 0; lose(o) }
    :: else -> header_decrement(o)
    fi;
    if
    :: last -> object_dispose(o)
    :: else
    fi;
    d_step { h = 0; s = 0; r = 0; last = false }
}

// This and the next leave the retained object, or 0, in `result`.
inline load_custom() {
    atomic {
        if
        :: GENERATION(state[r]) == GENERATION(word) && !(state[r] & CLEARED) -> hazards[r]++; protected = object_of[r]
        :: else
        fi
    }
    if
    :: protected ->
        d_step {
            assert(!freed[protected]);
            if
            :: own_count -> own_count++; gain(protected); result = protected
            :: else
            fi
        }
        d_step { hazards[r]--; last = duty[r] && !hazards[r]; duty[r] = duty[r] && !last }
        if
        :: last -> last = false; free_destructed(protected)
        :: else
        fi;
        protected = 0
    :: else
    fi
}

inline record_try_retain() {
    do
    :: GENERATION(s) != GENERATION(word) || s & DYING || (!COUNT(s) && FAULT != RETAINS_AT_ZERO) -> break
    :: else ->
        atomic {
            if
            :: state[r] == s -> state[r] = s + ONE; result = object_of[r]; gain(result); break
            :: else -> s = state[r]
            fi
        }
    od
}

inline read_variable() { d_step { word = variable; meant = target } }

#define REGISTERS byte h, r; short s; bool last, frees

proctype loader(byte me) {
    REGISTERS;
    short word, dead;
    byte result, meant, protected;
    d_step { may_read_nil[me] = false; note_if_nil() }
    read_variable();
    do
    :: !word -> break
    :: else ->
        r = INDEX(word);
        s = state[r];
        if
        :: GENERATION(s) != GENERATION(word) || s & CLEARED -> variable = (variable == word -> 0 : variable)
        :: GENERATION(s) == GENERATION(word) && (s & (CLEARED | CUSTOM)) == CUSTOM -> load_custom()
        :: else -> record_try_retain()
        fi;
        if
        :: result || FAULT == READS_ONCE -> break
        :: else ->
            dead = word;
            read_variable();
            if
            :: word == dead -> break
            :: else
            fi
        fi
    od;
    if
    :: result ->
        d_step { assert(result == meant && !deallocs[result]); word = 0; dead = 0; meant = 0 }
        release(result)
    :: else -> assert(may_read_nil[me])
    fi
}

// Two owners race to give the old object its record, and to release it last.
proctype other_owner() {
    REGISTERS;
    if
    :: store(OLD)
    :: !old_is_custom -> header_increment(OLD); release(OLD)
    fi;
    release(OLD)
}

// The new object takes the old one's place in the variable, and may get its record.
proctype replacing_owner() {
    REGISTERS;
    bool early;
    store(OLD);
    if
    :: early = true; release(OLD)
    :: true
    fi;
    store(NEW);
    if
    :: !early -> release(OLD)
    :: else
    fi;
    release(NEW)
}

init {
    atomic {
        if
        :: old_is_custom = true
        :: header[OLD] = (OWNERS - 1) * H_ONE
        fi;
        references[OLD] = OWNERS;
        references[NEW] = 1;
        run replacing_owner();
        run loader(0);
#if OWNERS == 2
        run other_owner()
#else
        run loader(1)
#endif
    }
    _nr_pr == 1;
    assert(deallocs[OLD] == 1 && deallocs[NEW] == 1 && freed[OLD] && freed[NEW]);
    assert(!taken[1] && !taken[2] && !taken[3])
}
