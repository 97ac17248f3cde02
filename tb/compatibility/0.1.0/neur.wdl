// pulsesim wdl neur.wdl --part neur
// The whole 1995 chip through its pins: the weight port, the limit stops, the sum and the output.

Input clk, rst, rw, addr(4:0), in(15:0), ud(16:0);
Inout init(11:0);
Output out, sumout, outwght(16:0);

BIAS = 16;
ALL = 0x1FFFF;
held = ALL;  // the weights whose UD pins toggle

// Everything here takes an even number of clocks, so that a held weight has its value on odd ones.
void run(int clocks)
{
    while (clocks--) {
        clkPulse(clk);
        ud ^= held;
    }
}

void write(int address, int value)
{
    addr = address;
    init = value;
    rw = 0;
    run(1);
    rw = 1;
    run(1);
}

void check(int address, int value)
{
    addr = address;
    run(2);
    Expect(init, value);
}

int pattern(int address) { return (0x35A + 0x6D3 * address) & 0xFFF; }

void test_port()
{
    for (a = 0; a < 32; a++) write(a, pattern(a));
    rst = 1;
    for (a = 0; a < 32; a++) check(a, a <= BIAS ? pattern(a) : 0);
}

// Weights of -1024, 0 and 1024. Four standard deviations of a count are 35, 40 and 35.
void test_weight_streams()
{
    for (a = 0; a < 3; a++) write(a, 1024 * (a - 1));
    run(36);
    int low, middle, high;
    for (frame = 0; frame < 400; frame++) {
        run(12);
        low += outwght(0);
        middle += outwght(1);
        high += outwght(2);
    }
    Expect(low, 65, 135);
    Expect(middle, 160, 240);
    Expect(high, 265, 335);
}

// Leaves every weight at its upper stop, where its stream is always high.
void test_stops()
{
    held = 0;
    ud = 0;
    for (a = 0; a <= BIAS; a++) write(a, -2040);
    run(8);
    for (a = 0; a <= BIAS; a++) check(a, -2048);
    ud = ALL;
    for (a = 0; a <= BIAS; a++) write(a, 2040);
    run(36);
    for (a = 0; a <= BIAS; a++) check(a, 2047);
    Expect(outwght, ALL);
}

// With every product alike the sum is constant, and Out is its inverse.
void test_extreme(int level)
{
    in = -level;
    ud(BIAS) = level;
    write(BIAS, level ? 2047 : -2048);
    run(240);
    for (i = 0; i < 160; i++) {
        run(2);
        Expect(sumout, level);
        Expect(out, !level);
    }
}

// Four of the 17 products are high. In 170 samples that is 40, give or take 22.
void test_mean()
{
    in = 0x8421;
    run(160);
    int sums, outs;
    for (i = 0; i < 170; i++) {
        run(80);
        sums += sumout;
        outs += !out;
    }
    Print("4 of 17 products give", sums, "high sums and", outs, "low outputs in 170 samples");
    Expect(sums, 18, 62);
    Expect(outs, 18, 62);
}

main()
{
    clk = 1;
    rst = 0;
    test_port();
    test_weight_streams();
    test_stops();
    test_extreme(1);
    test_extreme(0);
    test_mean();
}
