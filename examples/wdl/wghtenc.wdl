// pulsesim wdl wghtenc.wdl --part wghtenc
// The thesis's Figure 6.31: weights of 0, 1024 and -1024 give densities of 1/2, 3/4 and 1/4.

Input clk, rst, rng, ld, en, ud, in(11:0);
Output t, dout(11:0);

FRAMES = 100;
noise = 1995;

int random_number()
{
    noise = noise * 48271 % 0x7FFFFFFF;
    return noise(19:8);
}

// The counter moves on every clock, so UD toggles to hold it.
void tick()
{
    clkPulse(clk);
    Toggle(ud);
}

void encode(int weight)
{
    in = weight;
    ld = en = 1;
    tick();
    ld = en = 0;
    Expect(dout, weight);
    rst = 0;
    tick();
    rst = 1;

    ones = 0;
    for (frame = 0; frame < FRAMES; frame++) {
        number = random_number();
        for (bit = 11; bit >= 0; bit--) {
            rng = number(bit);
            tick();
        }
        Expect(t, weight + 2048 >= number);
        ones += t;
    }

    // Three standard deviations of the count are 15 at most.
    mean = FRAMES * (weight + 2048) / 4096;
    Print("weight", weight, "gives", ones, "pulses in", FRAMES, "frames");
    Expect(ones, mean - 15, mean + 15);
}

main()
{
    Set_Cycle(1000);
    clk = 1;
    encode(0);
    encode(1024);
    encode(-1024);
}
