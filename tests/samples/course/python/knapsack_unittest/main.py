import io
import unittest

from knapsack import Item, best_load

CAMPING = [Item("tent", 5, 60), Item("stove", 3, 50), Item("rope", 4, 70), Item("map", 2, 30)]


class KnapsackTest(unittest.TestCase):
    def test_nothing_fits(self):
        self.assertEqual(best_load(CAMPING, 1), (0, []))

    def test_values(self):
        for limit, value in [(5, 80), (7, 120), (14, 210)]:
            with self.subTest(limit=limit):
                self.assertEqual(best_load(CAMPING, limit)[0], value)

    def test_negative_limit(self):
        with self.assertRaises(ValueError):
            best_load(CAMPING, -1)


if __name__ == "__main__":
    suite = unittest.defaultTestLoader.loadTestsFromTestCase(KnapsackTest)
    result = unittest.TextTestRunner(stream=io.StringIO()).run(suite)
    print(result.testsRun, "tests, passed:", result.wasSuccessful())
    print(best_load(CAMPING, 9))
    raise SystemExit(not result.wasSuccessful())
