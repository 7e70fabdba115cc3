-- For follow_effects: a fallback is due at once if its effect has failed or expired, and needless once that is delivered.
create or replace function signalbox.follow_fallbacks(p_changes signalbox.effect_change[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    delete from signalbox.fallbacks b using unnest(p_changes) c
    where b.effect_id = any (array[c.effect_id]) and (c.status is null or c.status = 'delivered' and b.fired_as is null);
    update signalbox.fallbacks b
    set armed_at = v_now,
        due_at = case when c.status = 'failed' or c.cause = 'expiry' then v_now
                      when c.status <> 'discarded' then coalesce(b.due_at, v_now + b.patience) end
    from unnest(p_changes) c
    where b.effect_id = any (array[c.effect_id]) and b.fired_as is null and c.status <> c.was;
end
$$;
