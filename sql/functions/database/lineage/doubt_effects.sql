-- Of these effects, those that are pending may have been sent in the time that a restore has lost. They become ambiguous,
-- with their digests, except in the inbox, which went back too, and on idempotent channels. Returns how many did.
create or replace function signalbox.doubt_effects(p_ids bigint[]) returns bigint
language plpgsql volatile as $$
declare
    v_lost_from timestamptz := (select lost_from from signalbox.lineage);
    v_moves     signalbox.effect_move[] := array(
        select row(o.effect_id, case when c.idempotent then 'pending' else 'ambiguous' end, 'restore',
                   case when c.idempotent then o.reason
                        else 'the database went back in time, and it may have been sent in the time that was lost' end,
                   null, null, least(o.sending_at, v_lost_from))::signalbox.effect_move
        from signalbox.open_effects o
        join signalbox.channel_policies c on c.id = o.channel_id
        where o.effect_id = any (p_ids || array(select digest_id from signalbox.digest_members where effect_id = any (p_ids)))
          and o.status = 'pending' and o.waits_for <> 'digest' and c.kind <> 'in_app'
        for no key update of o);
begin
    perform signalbox.move_effects(v_moves);
    return (select coalesce(sum(coalesce((select size from signalbox.digests where effect_id = m.effect_id), 1)), 0)
            from unnest(v_moves) m where status = 'ambiguous');
end
$$;
