// Steps discs in a box with Box2D at its usual settings, sleeping off. Prints the seconds that the
// steps alone took, then each disc.
#include <box2d/box2d.h>

#include <chrono>
#include <iostream>
#include <vector>

int main() {
  float steps = 0, dt = 0, gravity = 0, damping = 0, width = 0, height = 0;
  b2FixtureDef fixture;
  std::cin >> steps >> dt >> gravity >> fixture.restitution >> fixture.friction >> damping >> width >> height;
  b2World world({0, gravity});
  world.SetAllowSleeping(false);

  b2BodyDef motion;
  b2Body* box = world.CreateBody(&motion);
  const b2Vec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
  for (int i = 0; i < 4; i++) {
    b2EdgeShape side;
    side.SetTwoSided(corners[i], corners[(i + 1) % 4]);
    fixture.shape = &side;
    box->CreateFixture(&fixture);
  }

  motion.type = b2_dynamicBody;
  motion.linearDamping = motion.angularDamping = damping;
  std::vector<b2Body*> bodies;
  b2CircleShape disc;
  while (std::cin >> motion.position.x >> motion.position.y >> disc.m_radius >> motion.linearVelocity.x >> motion.linearVelocity.y) {
    fixture.shape = &disc;
    fixture.density = 1 / (b2_pi * disc.m_radius * disc.m_radius);
    bodies.push_back(world.CreateBody(&motion));
    bodies.back()->CreateFixture(&fixture);
  }

  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; step++) world.Step(dt, 8, 3);
  std::cout.precision(9);
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  for (const b2Body* b : bodies) {
    std::cout << b->GetPosition().x << ' ' << b->GetPosition().y << ' ' << b->GetLinearVelocity().x << ' ' << b->GetLinearVelocity().y << '\n';
  }
}
