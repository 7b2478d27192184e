quantity: کمیت
working: محاسبه
result: حاصل
before: قبل
after: بعد
name: نام
title: عنوان
network: شبکه
written: نوشته‌شده
exact: مقدار دقیق
verdict: ارزیابی
because: علت
student: دانشجو
students: تعداد دانشجویان
score: نمره
wrong: نادرست
missed: بی‌پاسخ
first: نخستین اشتباه
mistake: اشتباه
mostly: بیشتر در
skill: مهارت
at_once: درست در بار نخست
type: بنویسید
effect: کارکرد
loss: زیان
accuracy: دقت
example: مثال
id: شمارهٔ دانشجویی
