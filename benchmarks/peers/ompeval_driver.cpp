// Answers each line of its input with OMPEval, as ompeval.py describes.
#include <chrono>
#include <iostream>
#include <sstream>

#include "omp/EquityCalculator.h"

int main() {
    std::cout.precision(12);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream asked(line);
        unsigned threads;
        uint64_t deals;
        std::string board, range;
        asked >> threads >> deals >> board;

        const auto start = std::chrono::steady_clock::now();
        std::vector<omp::CardRange> ranges;
        while (asked >> range) ranges.emplace_back(range);
        omp::EquityCalculator calculator;
        calculator.setHandLimit(deals);
        const auto cards = omp::CardRange::getCardMask(board);
        if (!calculator.start(ranges, cards, 0, deals == 0, 0, nullptr, 0.2, threads)) return 1;
        calculator.wait();
        const auto results = calculator.getResults();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

        std::cout << "{\"seconds\": " << taken.count() << ", \"equity\": " << results.equity[0]
                  << ", \"error\": " << (deals ? results.stdev : 0) << "}" << std::endl;
    }
}
