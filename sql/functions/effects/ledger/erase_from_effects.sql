-- Takes data out of effects, with their attempts, decisions and stored messages. Their keys and statuses stay.
create or replace function signalbox.erase_from_effects(p_erasures signalbox.erasure[]) returns void
language plpgsql volatile as $$
begin
    update signalbox.effect_ledger f
    set message = signalbox.erased_text(f.message, e), data = signalbox.erased_json(f.data, e), is_erased = f.is_erased or e.is_whole
    from unnest(p_erasures) e where f.id = any (array[e.effect_id]);
    update signalbox.former_contents c set message = signalbox.erased_text(c.message, e), data = signalbox.erased_json(c.data, e)
    from unnest(p_erasures) e where c.effect_id = any (array[e.effect_id]);
    update signalbox.open_effects o set reason = signalbox.erased_text(o.reason, e)
    from unnest(p_erasures) e where o.effect_id = any (array[e.effect_id]);
    update signalbox.effect_outcomes o
    set reason = case when o.reason = 'its data was erased' then o.reason else signalbox.erased_text(o.reason, e) end,
        order_key = signalbox.erased_text(o.order_key, e)
    from unnest(p_erasures) e where o.effect_id = any (array[e.effect_id]);
    update signalbox.effect_attempts a set reply = signalbox.erased_document(a.reply, e), error = signalbox.erased_text(a.error, e)
    from unnest(p_erasures) e where a.effect_id = any (array[e.effect_id]);
    update signalbox.effect_decisions d
    set note = case when d.note = 'its data was erased' then d.note else signalbox.erased_text(d.note, e) end,
        was_reason = signalbox.erased_text(d.was_reason, e), detail = signalbox.erased_text(d.detail, e)
    from unnest(p_erasures) e where d.effect_id = any (array[e.effect_id]);
    update signalbox.open_failures f set cause = signalbox.erased_text(f.cause, e), answer = signalbox.erased_text(f.answer, e)
    from unnest(p_erasures) e where f.effect_id = any (array[e.effect_id]);
    update signalbox.inbox_messages m set message = signalbox.erased_text(m.message, e)
    from unnest(p_erasures) e where m.effect_id = any (array[e.effect_id]);
    update signalbox.feed_messages m set body = signalbox.erased_document(m.body, e)
    from unnest(p_erasures) e where m.effect_id = any (array[e.effect_id]);
end
$$;
