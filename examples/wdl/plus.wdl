// pulsesim wdl plus.wdl --part plus
// The whole "plus" chip through its pins: the settings, the mask, the gain and the table.

Input clk, rst, rw, addr(4:0), in(15:0), ud(16:0);
Inout init(11:0);
Output out, sumout, outwght(16:0);

BIAS = 16, USED_LOW = 17, USED_HIGH = 18, WINDOW = 19, GAIN = 20, INDEX = 21, POINT = 22;

// One clock on the port. A read gives the word as it was before the edge.
int access(int reading, int address, int value)
{
    rw = reading;
    addr = address;
    init = value;
    clkPulse(clk);
    rw = 1;
    return init;
}

void set(int address, int value) { access(0, address, value); }
int get(int address) { return access(1, address, 0); }

// A staircase of densities, in 4,096ths: 0, then 1/4 at v = 0, 3/4 at v = 1, and then nearly 1.
int point(int k)
{
    switch (k) {
        case 8: return 1024;
        case 9: return 3072;
        default: return k < 8 ? 0 : 4095;
    }
}

// UD stays high, so every weight stays at its upper stop and each product equals its input.
void configure()
{
    ud = 0x1FFFF;
    for (a = 0; a <= BIAS; a++) set(a, 2047);
    set(USED_LOW, 0x003);  // In 0, 1, 14 and 15
    set(USED_HIGH, 0xC);
    set(WINDOW, 0);
    set(GAIN, 64);
    for (k = 0; k <= 16; k++) {
        set(INDEX, k);
        set(POINT, point(k));
    }
}

void read_back()
{
    for (a = 0; a <= BIAS; a++) Expect(get(a), 2047);
    Expect(get(USED_LOW), 0x003);
    Expect(get(USED_HIGH), 0xC);
    Expect(get(GAIN), 64);
    for (k = 0; k <= 16; k++) {
        set(INDEX, k);
        Expect(get(POINT), point(k));
    }
    for (a = POINT + 1; a < 32; a++) Expect(get(a), 0);
}

// Lets two windows and the output's latency pass, then counts the pulses of some frames.
int pulses(int inputs, int frames)
{
    in = inputs;
    ones = 0;
    for (frame = -12; frame < frames; frame++) {
        for (clock = 0; clock < 12; clock++) clkPulse(clk);
        if (frame >= 0) ones += out;
    }
    Print("inputs", inputs, "give", ones, "pulses in", frames, "frames");
    return ones;
}

main()
{
    clk = 1;
    rst = 0;
    configure();
    rst = 1;
    read_back();
    Expect(outwght, 0x1FFFF);

    // The twelve inputs that are not in use pull the other way, in vain.
    Expect(pulses(0xC003, 50), 49, 50);
    Expect(sumout, 1);
    Expect(pulses(0x3FFC, 50), 0);
    Expect(sumout, 0);

    // A sum of 1 is v = 8 at a gain of 64, so v = 1 at 8. Four standard deviations are 35.
    set(GAIN, 8);
    Expect(pulses(0x0003, 400), 265, 335);
    set(GAIN, 0);
    Expect(pulses(0x0003, 400), 65, 135);
}
