-- For each of these effect keys, that of the effect which is sent for it: its own, or its digest's.
create or replace function signalbox.sent_as(p_keys text[]) returns table (effect_key text, sent_key text)
language sql stable as $$
    select asked, coalesce((select effect_key from signalbox.effect_ledger where id = (
                                select digest_id from signalbox.digest_members
                                where effect_id = (select id from signalbox.effect_ledger where effect_key = asked))), asked)
    from unnest(p_keys) asked
$$;
