-- Extends the leases that p_worker still holds on these effects, and returns the place of each in the arrays.
-- One that is locked just now is left for the next time.
create or replace function signalbox.renew_effect_leases(p_worker text, p_ids bigint[], p_tokens bigint[])
returns setof bigint
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    return query
    with held as materialized (
        select o.effect_id, held.n from unnest(p_ids, p_tokens) with ordinality held(id, token, n),
               lateral (select effect_id from signalbox.open_effects where effect_id = held.id and token = held.token and owner = p_worker
                        for no key update skip locked) o
    )
    update signalbox.open_effects o
    set lease_until = signalbox.now() + (select lease from signalbox.channel_policies where id = o.channel_id)
    from held where o.effect_id = any (array[held.effect_id])
    returning held.n;
end
$$;
