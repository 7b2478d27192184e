correct: صحيح
follows: تابع لغلطة سابقة
wrong: خاطئ
