// Steps an RLE body from standard input on lifelib's tile engine, and prints the seconds that
// the stepping took and the final population.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>
#include <string>

#include "lifelib/upattern.h"

template <typename Universe>
std::pair<double, int> run(const std::string &cells, uint64_t generations) {
    Universe universe;
    universe.insertPattern(cells);
    auto began = std::chrono::steady_clock::now();
    universe.advance(0, 0, generations);
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    return {took.count(), universe.totalPopulation()};
}

// Of the two sizes of these tiles, the faster one counts.
std::pair<double, int> run_life_like(const std::string &cells, uint64_t generations) {
    auto best = run<apg::upattern<apg::VTile28, 28, 28>>(cells, generations);
#ifdef __AVX512F__
    best = std::min(best, run<apg::upattern<apg::VTile44, 28, 44>>(cells, generations));
#endif
    return best;
}

int main(int, char **arguments) {
    std::string cells(std::istreambuf_iterator<char>(std::cin), {});
    uint64_t generations = std::stoull(arguments[1]);
    bool is_life_like = apg::uli_get_family(0) == 0;
    auto best = is_life_like ? run_life_like(cells, generations)
                             : run<apg::upattern<apg::UTile<2, 1>, 16>>(cells, generations);
    std::cout << best.first << " " << best.second << "\n";
}
