hidden: لایهٔ مخفی
numbered: لایهٔ مخفی {n}
output: لایهٔ خروجی
