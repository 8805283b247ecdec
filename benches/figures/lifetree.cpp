// Steps a macrocell file on lifelib's HashLife, with 2,000 MB, to generation 2^exponent. It prints
// the seconds that the stepping took, and the final population modulo a number that it is given.
#include <chrono>
#include <iostream>
#include <string>

#include "lifelib/pattern2.h"

int main(int, char **arguments) {
    uint64_t exponent = std::stoull(arguments[2]);
    uint32_t modulus = std::stoul(arguments[3]);
    apg::lifetree<uint32_t, 1> tree(2000);
    apg::pattern start(&tree, arguments[1]);
    start.setrule("b3s23");

    auto began = std::chrono::steady_clock::now();
    apg::pattern end = start.advance(1, exponent);
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    std::cout << took.count() << " " << end.popcount(modulus) << "\n";
}
