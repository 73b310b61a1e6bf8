//! Games whose answers are known, as a user types them. The benchmark uses these too.

pub const WYTHOFF: &str = "
    a, b -> a - k, b      if k >= 1
    a, b -> a, b - k      if k >= 1
    a, b -> a - k, b - k  if k >= 1";

pub const ATTRITION: &str = "a, b -> max(b - a, 0), a if a >= 1";

pub const RACE: &str = "n, t -> n + k, t if 1 <= k <= 10\nwhere n <= t";

pub const NIM: &str = "
    a, b, c -> a - k, b, c if k >= 1
    a, b, c -> a, b - k, c if k >= 1
    a, b, c -> a, b, c - k if k >= 1";

pub struct Known {
    pub name: &'static str,
    pub rules: &'static str,
    /// What follows "The mover loses exactly when".
    pub sentence: &'static str,
}

pub const KNOWN: [Known; 16] = [
    Known { name: "Race, any target", rules: RACE, sentence: "11 divides t − n" },
    Known {
        name: "Steps 2, 4, 7",
        rules: "n -> n - k if k in {2, 4, 7}",
        sentence: "n is a multiple of 3 other than 3, or n = 1",
    },
    Known { name: "Attrition", rules: ATTRITION, sentence: "b > a·φ, or both are 0" },
    Known {
        name: "Attrition × 2",
        rules: "a, b -> max(b - 2a, 0), a if a >= 1",
        sentence: "b > a·(1 + √2), or both are 0",
    },
    Known {
        name: "Nim, 2 heaps",
        rules: "a, b -> a - k, b if k >= 1\na, b -> a, b - k if k >= 1",
        sentence: "a = b",
    },
    Known { name: "Nim, 3 heaps", rules: NIM, sentence: "a xor b xor c = 0" },
    Known {
        name: "Nim, 4 heaps",
        rules: "
            a, b, c, d -> a - k, b, c, d if k >= 1
            a, b, c, d -> a, b - k, c, d if k >= 1
            a, b, c, d -> a, b, c - k, d if k >= 1
            a, b, c, d -> a, b, c, d - k if k >= 1",
        sentence: "a xor b xor c xor d = 0",
    },
    Known {
        name: "Misère Nim, 3 heaps",
        rules: "
            a, b, c -> a - k, b, c if k >= 1
            a, b, c -> a, b - k, c if k >= 1
            a, b, c -> a, b, c - k if k >= 1
            misere",
        sentence: "a xor b xor c = 0 and max(a, b, c) > 1, or max(a, b, c) = 1 and a + b + c is odd",
    },
    Known {
        name: "Moore's nim, 4 heaps",
        rules: "
            a, b, c, d -> a - j, b - k, c, d if j + k >= 1
            a, b, c, d -> a - j, b, c - k, d if j + k >= 1
            a, b, c, d -> a - j, b, c, d - k if j + k >= 1
            a, b, c, d -> a, b - j, c - k, d if j + k >= 1
            a, b, c, d -> a, b - j, c, d - k if j + k >= 1
            a, b, c, d -> a, b, c - j, d - k if j + k >= 1",
        sentence: "each column of a, b, c and d, written in binary, adds to a multiple of 3",
    },
    Known {
        name: "Wythoff",
        rules: WYTHOFF,
        sentence: "the smaller of a and b is floor(φ × their difference)",
    },
    Known {
        name: "Fibonacci nim",
        rules: "n, m -> n - k, 2k if 1 <= k <= m",
        sentence: "m is below the least Zeckendorf term of n, or n = 0",
    },
    Known {
        name: "Empty and divide",
        rules: "a, b -> k, a - k\na, b -> k, b - k\nwhere a >= 1 and b >= 1",
        sentence: "both are odd",
    },
    Known {
        name: "No repeat",
        rules: "n, last -> n - k, k if 1 <= k <= 5 and k != last\nwhere last <= 5",
        sentence: "last is 0 or 2, and n mod 13 is 0 or 7; or last = 1, and n mod 13 is 0, 1, 7 or 8, and n ≠ 8; \
            or last = 3 and n mod 13 is 0, 3, 6 or 7; or last = 4 and (n mod 13 is 0, 7 or 11; or n = 4); \
            or last = 5 and n mod 13 is 0, 5, 7 or 12",
    },
    Known {
        name: "Chomp, two rows",
        rules: "
            a, b -> k, b if k < a
            a, b -> a, k if k < b
            a, b -> k, k if k < b
            where a >= b and a >= 1",
        sentence: "a = b + 1",
    },
    Known {
        name: "Take at most half",
        rules: "n -> n - k if k >= 1 and 2k <= n",
        sentence: "n + 1 is a power of 2",
    },
    Known {
        name: "A late exception",
        rules: "n -> n - k if 1 <= k <= 2\nn -> 0 if n = 3000",
        sentence: "3 divides n and n < 3000, or n mod 3 = 1 and n > 3000",
    },
];

/// Games that always end, and whose lost positions have no known form.
pub const OPEN: [(&str, &str); 3] = [
    (
        "Wythoff on three heaps",
        "
        a, b, c -> a - k, b, c if k >= 1
        a, b, c -> a, b - k, c if k >= 1
        a, b, c -> a, b, c - k if k >= 1
        a, b, c -> a - k, b - k, c if k >= 1
        a, b, c -> a - k, b, c - k if k >= 1
        a, b, c -> a, b - k, c - k if k >= 1
        a, b, c -> a - k, b - k, c - k if k >= 1",
    ),
    (
        "Chomp, three rows",
        "
        a, b, c -> k, min(b, k), min(c, k) if k < a
        a, b, c -> a, k, min(c, k) if k < b
        a, b, c -> a, b, k if k < c
        where a >= b >= c and a >= 1",
    ),
    (
        "Wythoff with knight's moves",
        "
        a, b -> a - k, b      if k >= 1
        a, b -> a, b - k      if k >= 1
        a, b -> a - k, b - k  if k >= 1
        a, b -> a - 1, b - 2
        a, b -> a - 2, b - 1",
    ),
];
