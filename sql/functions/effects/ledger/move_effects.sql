-- The one way to change an effect's status. The caller has locked the effects. A digest's members move with it.
create or replace function signalbox.move_effects(p_moves signalbox.effect_move[]) returns void
language plpgsql volatile as $$
declare
    v_changes signalbox.effect_change[];
    v_needs   record;
begin
    if coalesce(cardinality(p_moves), 0) = 0 then
        return;
    end if;
    v_changes := array(
        select row(s.effect_id, m.status, m.cause, m.reason, m.actor, m.due_at, m.unclear_since, s.status, s.channel_id,
                   s.order_key, s.effect_id <> m.effect_id, s.line)::signalbox.effect_change
        from unnest(p_moves) m
        cross join lateral (select m.effect_id union all select effect_id from signalbox.digest_members where digest_id = m.effect_id) moved
        cross join lateral (select * from signalbox.effect_states where effect_id = moved.effect_id limit 1) s
        where s.effect_id = m.effect_id or s.status <> m.status);

    select min(format('from %s to %s by %s', c.was, c.status, c.cause)) filter (where t.was is null) as forbidden,
           bool_or(c.was in ('delivered', 'discarded')) as revives, bool_or(c.status in ('delivered', 'discarded')) as closes,
           bool_or(c.status not in ('delivered', 'discarded')) as stays_open
    into v_needs
    from (select distinct was, status, cause from unnest(v_changes)) c
    left join signalbox.effect_transitions t on (t.was, t.status) = (c.was, c.status) and c.cause = any (t.causes);
    if v_needs.forbidden is not null then
        raise 'an effect cannot go %', v_needs.forbidden;
    end if;

    if v_needs.closes then
        perform signalbox.close_effects(v_changes);
    end if;
    if v_needs.revives then
        perform signalbox.revive_effects(v_changes);
    end if;
    if v_needs.stays_open then
        perform signalbox.shift_effects(v_changes);
    end if;
    perform signalbox.follow_effects(v_changes);
end
$$;
