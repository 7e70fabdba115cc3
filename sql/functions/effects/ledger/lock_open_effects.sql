-- Locks those of these effects that are open and that nobody else has locked, and returns them.
create or replace function signalbox.lock_open_effects(p_ids bigint[]) returns setof signalbox.open_effects
language plpgsql volatile as $$
begin
    return query select * from signalbox.open_effects where effect_id = any (p_ids) order by effect_id for no key update skip locked;
end
$$;
