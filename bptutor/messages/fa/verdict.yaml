correct: درست
follows: درست بر پایهٔ اشتباه قبلی
wrong: نادرست
