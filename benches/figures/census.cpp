// Takes a census of soups of 16 x 16 with lifelib, and prints the seconds that it took, the
// number of objects and the number of blocks.
#include <chrono>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "lifelib/upattern.h"
#include "lifelib/classifier.h"
#include "lifelib/incubator.h"

using Universe = apg::upattern<apg::VTile28, 28, 28>;

std::vector<apg::bitworld> random_soup(std::mt19937_64 &random) {
    apg::bitworld cells;
    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < 2; x++) {
            cells.world[{x, y}] = random();
        }
    }
    return {cells};
}

// Steps until the population has held still for as long as Duolife waits.
void settle(Universe &universe) {
    int population = -1;
    int repeats = 0;
    for (int age = 0; repeats < 3 && age < 100000; age += 24) {
        universe.advance(0, 0, 24);
        int now = universe.totalPopulation();
        repeats = now == population ? repeats + 1 : 0;
        population = now;
        // A pentadecathlon's population takes five strides to come back.
        if (age > 6000) {
            universe.advance(0, 0, 96);
            age += 96;
        }
    }
}

int main(int, char **arguments) {
    int soups = std::stoi(arguments[1]);
    apg::lifetree<uint32_t, 1> tree(100);
    apg::base_classifier<1> classifier(&tree, "b3s23");
    std::mt19937_64 random(1);
    std::map<std::string, int64_t> counts;

    auto began = std::chrono::steady_clock::now();
    for (int soup = 0; soup < soups; soup++) {
        Universe universe;
        universe.extremal_mask = 15;
        auto planes = random_soup(random);
        universe.insertPattern(planes);
        settle(universe);

        // The classifier tells objects apart by the cells that lately lived.
        universe.decache();
        universe.advance(0, 1, 8);
        apg::incubator<56, 56> incubator;
        apg::copycells(&universe, &incubator);
        classifier.deeppurge(counts, incubator, nullptr, true, false);
        counts["xq4_153"] += universe.glider_count;
    }
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;

    int64_t objects = 0;
    for (const auto &entry : counts) {
        objects += entry.second;
    }
    std::cout << took.count() << " " << objects << " " << counts["xs4_33"] << "\n";
}
