-- An unclear attempt is retried only while the receiver still knows its id. This makes the others ambiguous, and
-- returns how many they are. No claim takes them meanwhile.
create or replace function signalbox.doubt_forgotten_effects() returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
    v_ids bigint[];
begin
    with forgotten as materialized (
        select f.id, p.idempotent_for_text from signalbox.channel_policies p, lateral (
            select id from signalbox.effect_ledger
            where channel_id = p.id and status = 'pending' and unclear_since < v_now - p.idempotent_for and owner is null
            order by unclear_since limit 1000 for no key update skip locked) f
    ), doubted as (
        update signalbox.effect_ledger f
        set status = 'ambiguous', token = token + 1, settled_at = v_now,
            reason = format('an attempt may have arrived, and that is longer ago than the %s for which the receiver drops repeats (idempotent_for)',
                            forgotten.idempotent_for_text)
        from forgotten where f.id = any (array[forgotten.id])
        returning f.id
    )
    select array(select id from doubted) into v_ids;
    perform signalbox.announce_effects(v_ids);
    return cardinality(v_ids);
end
$$;
