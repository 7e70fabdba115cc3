-- Takes words out of the keys of order_by, concurrency and throttles. What still stands in line under such a key gets
-- another together, and so keeps its order.
create or replace function signalbox.erase_from_keys(p_erasures signalbox.erasure[], p_words text[]) returns void
language plpgsql volatile as $$
declare
    v_words signalbox.erasure := signalbox.erasure_of(p_words);
    v_key   text;
    v_new   text;
begin
    perform signalbox.erase_from_order_keys(p_erasures);
    for v_key in select distinct s.key from unnest(p_erasures) e join signalbox.slots s using (execution_id)
                 where signalbox.erased_text(s.key, e) <> s.key loop
        v_new := '[erased] ' || gen_random_uuid();
        update signalbox.slots set key = v_new where key = v_key;
        update signalbox.slot_checks set key = v_new where key = v_key;
    end loop;
    -- A check does nothing if nothing stands under its key.
    delete from signalbox.order_checks c
    where signalbox.erased_text(c.order_key, v_words) <> c.order_key
      and (select true from signalbox.open_effects where channel_id = c.channel_id and order_key = c.order_key limit 1) is null;
    delete from signalbox.slot_checks c
    where signalbox.erased_text(c.key, v_words) <> c.key
      and (select true from signalbox.slots where task_id = c.task_id and key = c.key limit 1) is null;
    delete from signalbox.throttle_periods t
    using unnest(p_erasures) e, lateral (select effect_key from signalbox.effect_ledger where id = e.effect_id offset 0) f
    where t.sent_key = f.effect_key and signalbox.erased_text(t.key, signalbox.erasure_of(e.words)) <> t.key;
end
$$;
