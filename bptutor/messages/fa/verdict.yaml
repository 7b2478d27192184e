correct: درست
follows: پیامد اشتباه قبلی
wrong: نادرست
