// Finds all contacts with Box2D's dynamic tree. Prints the seconds of the best round, and the count.
#include <box2d/box2d.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <vector>

struct Disc {
  double x, y, radius, vx, vy;

  b2AABB box() const { return {b2Vec2(x - radius, y - radius), b2Vec2(x + radius, y + radius)}; }
};

struct Search {
  b2DynamicTree tree;
  const Disc* a = nullptr;
  std::vector<std::pair<const Disc*, const Disc*>> found;

  bool QueryCallback(int32 proxy) {
    const auto* b = static_cast<const Disc*>(tree.GetUserData(proxy));
    const double dx = b->x - a->x, dy = b->y - a->y, reach = a->radius + b->radius;
    if (b > a && dx * dx + dy * dy <= reach * reach) found.emplace_back(a, b);
    return true;
  }
};

int main() {
  int rounds = 0;
  std::cin >> rounds;
  std::vector<Disc> discs;
  for (Disc d{}; std::cin >> d.x >> d.y >> d.radius >> d.vx >> d.vy;) discs.push_back(d);

  auto best = std::chrono::duration<double>::max();
  size_t count = 0;
  for (int round = 0; round < rounds; round++) {
    const auto start = std::chrono::steady_clock::now();
    Search search;
    for (Disc& d : discs) search.tree.CreateProxy(d.box(), &d);
    for (const Disc& d : discs) {
      search.a = &d;
      search.tree.Query(&search, d.box());
    }
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
    count = search.found.size();
  }
  std::cout << best.count() << ' ' << count << '\n';
}
