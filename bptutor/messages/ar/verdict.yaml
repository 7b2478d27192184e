correct: صحيح
follows: تابع لخطأ سابق
wrong: خطأ
