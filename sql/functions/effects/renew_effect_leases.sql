-- Extends the leases that p_worker still holds on these effects, and returns the place of each in the arrays.
-- One that is locked just now is left for the next time.
create or replace function signalbox.renew_effect_leases(p_worker text, p_ids bigint[], p_tokens bigint[])
returns setof bigint
language sql volatile set lock_timeout = '1s' as $$
    with held as materialized (
        select f.id, held.n from unnest(p_ids, p_tokens) with ordinality held(id, token, n),
               lateral (select id from signalbox.effect_ledger
                        where id = held.id and token = held.token and coalesce(owner = p_worker, false)
                        for no key update skip locked) f
    )
    update signalbox.effect_ledger f
    set lease_until = signalbox.now() + (select lease from signalbox.channel_policies where id = f.channel_id)
    from held where f.id = any (array[held.id])
    returning held.n
$$;
