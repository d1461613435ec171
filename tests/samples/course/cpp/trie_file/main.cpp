#include <fstream>
#include <iostream>
#include <map>
#include <string>

class WordCounts {
    std::map<char, WordCounts*> next;
    int count = 0;

public:
    ~WordCounts() {
        for (auto& entry : next) delete entry.second;
    }

    int& operator[](const char* word) {
        if (*word == '\0') return count;
        WordCounts*& child = next[*word];
        if (!child) child = new WordCounts;
        return (*child)[word + 1];
    }

    std::ostream& save(std::ostream& out, const std::string& prefix = "") const {
        if (count > 0) out << prefix << ' ' << count << '\n';
        for (const auto& [letter, child] : next) child->save(out, prefix + letter);
        return out;
    }
};

int main() {
    std::ifstream text("passage.txt");
    if (!text.is_open()) {
        std::cerr << "cannot open passage.txt\n";
        return 1;
    }
    WordCounts counts;
    std::string word;
    while (text >> word) ++counts[word.c_str()];

    std::ofstream report("counts.txt");
    counts.save(report) << "end of report\n";
    report.close();
    std::cout << std::ifstream("counts.txt").rdbuf();
    return 0;
}
