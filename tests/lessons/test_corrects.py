"""Model-labelled pairs of notes: the new one, a bar, then the old one."""

import pytest

from memory_graph.rules.lessons import corrects


def pairs(rows):
    return [tuple(row.strip().split(" | ")) for row in rows.strip().splitlines()]


REPLACED = pairs("""
    Checkout is at 11. | Checkout is at noon.
    Returns are accepted for 14 days. | Customers can return items within 30 days of purchase.
    The premium plan costs $35 per month. | The premium plan is $29 a month.
    We are open on bank holidays. | The shop is closed on public holidays.
    The offer ends on 2025-03-20. | The offer ends on 2025-03-13.
    We are closed on Tuesdays, not Mondays. | We are closed on Mondays.
    We don't charge for shipping. | Shipping costs 5 euros.
    Returns are accepted for 14 days. | Returns are accepted for 30 days.
    We accept returns within two weeks. | Return window: 30 days
    We are open on public holidays. | We are shut on public holidays.
    Refunds can also be requested by phone. | Refunds go only through email, not by phone.
    Refunds go through WhatsApp. | Refunds go through email.
    Shipping to Spain costs 6 euros. | Shipping to Spain is €5
    Shipping is free. | Shipping costs 5 euros.
    Shipping is free over 60 euros. | Free shipping on orders over 50 euros
    We open at 10 on weekdays. | We open at 9 on weekdays.
    We open at 10, not at 9. | We open at 9am.
    We are open from 10 to 6. | We are open from 9 to 5.
    We are closed on Sundays. | We open at 10 on Sundays.
    We are open Monday to Saturday. | We are open Monday to Friday.
    Deliveries go out on Thursdays. | Deliveries go out on Tuesdays.
    The sale ends on 10 April 2025. | The sale ends on 31 March 2025.
    We no longer sell tents. | We sell tents.
    Dogs are not allowed. | Dogs are welcome.
    Never use emojis. | Always use emojis.
    Students get 15% off. | Students get a 10% discount.
    We offer a 3-year warranty. | We offer a 2-year warranty.
    We accept cards. | We only accept cash.
    We don't accept PayPal. | We accept PayPal.
    Our address is 4 Mill Lane. | Our address is 12 High Street.
    Use an informal tone. | Use a formal tone.
    Las devoluciones se aceptan durante 14 días. | Aceptamos devoluciones durante 30 días.
    Abrimos los días festivos. | Cerramos los días festivos.
    Los reembolsos también se pueden pedir por teléfono. | Los reembolsos se tramitan solo por correo.
    El envío cuesta 4,50 euros. | El envío es gratis.
    Cerramos a las 9. | Cerramos a las 20:00.
    Ya no aceptamos cheques. | Aceptamos cheques.
    La garantía es de tres años. | La garantía dura dos años.
    Trata a los clientes de tú. | Trata a los clientes de usted.
    El reparto es los jueves. | El reparto es los martes.
""")

KEPT = pairs("""
    Room 2 sleeps four. | Room 1 sleeps four.
    We have a class at 7pm. | We have a class at 10am.
    We offer yoga on Fridays. | We offer yoga on Mondays.
    We don't charge for returns. | We accept returns.
    The phone is busy at lunch. | The phone is 555 0101.
    We are closed on 2025-03-20. | We are closed on 2025-03-13.
    No cobramos el envío. | El envío es gratis.
    Hay clase a las 7. | Hay clase a las 10.
    Shipping to France costs 9 euros. | Shipping to Spain costs 5 euros.
    Shipping from Spain costs 9 euros. | Shipping to Spain costs 5 euros.
    We open at 10 on Saturdays. | We open at 9 on weekdays.
    We open at 9 on Saturdays. | We open at 9 on Mondays.
    We open at 10 on Saturdays. | We open at 9.
    We sell tents. | We sell bikes.
    We close at 6. | We open at 9.
    We close at 6. | We open at 9 and close at 5.
    We close at 6pm. | We close at 18:00.
    We are closed on Sundays. | We are shut on public holidays.
    We are closed on Mondays. | We are closed on Sundays.
    We are open on Sundays. | We are closed on Sundays and Mondays.
    We also deliver on Fridays. | We deliver on Mondays.
    Returns are accepted for two weeks. | Returns are accepted for 14 days.
    Refunds take 5 days. | Refunds can be requested for 30 days.
    Returns are not accepted after 30 days. | Returns are accepted for 30 days.
    Refunds are not available by phone. | Refunds go only through email.
    Express shipping costs 12 euros. | Shipping costs 5 euros.
    Shipping is free over 50 euros. | Shipping costs 5 euros.
    Orders over 100 euros get 10% off. | Orders over 50 euros get 5% off.
    A 4-hour rental costs 18 euros. | A 2-hour rental costs 10 euros.
    We sell 29 inch wheels. | We sell 26 inch wheels.
    We stock the iPhone 16. | We stock the iPhone 15.
    Plan B costs 20 euros. | Plan A costs 10 euros.
    We accept cards. | We accept cash.
    We don't repair bikes. | We sell bikes.
    Offer a voucher if the item is not in stock. | Offer a voucher if the item is in stock.
    We do not refund without a receipt. | We refund with a receipt.
    El envío a Francia cuesta 9 euros. | El envío a España cuesta 5 euros.
    Abrimos a las 10 los sábados. | Abrimos a las 9 entre semana.
    Vendemos tarjetas regalo de 50 euros. | Vendemos tarjetas regalo de 20 euros.
    Cerramos a las 8. | Abrimos a las 9.
    Cerramos el 1 de enero. | Cerramos el 25 de diciembre.
    No enviamos a Canarias. | Enviamos a Baleares.
    Aceptamos Bizum. | Aceptamos efectivo.
    Por la tarde abrimos a las 5. | Por la mañana abrimos a las 9.
""")


@pytest.mark.parametrize(("new", "old"), REPLACED)
def test_another_answer_to_the_same_question_replaces_the_old_note(new, old):
    assert corrects(new, old) is True


@pytest.mark.parametrize(("new", "old"), KEPT)
def test_note_that_can_still_be_true_is_kept(new, old):
    assert corrects(new, old) is False


def test_no_note_corrects_itself():
    assert [note for pair in REPLACED + KEPT for note in pair if corrects(note, note)] == []
