-- For each of these effect keys, that of the effect which is sent for it: its own, or its digest's.
create or replace function signalbox.sent_as(p_keys text[]) returns table (effect_key text, sent_key text)
language sql stable as $$
    select asked, coalesce((select (select effect_key from signalbox.effect_ledger where id = f.digest_id)
                            from signalbox.effect_ledger f where effect_key = asked), asked)
    from unnest(p_keys) asked
$$;
