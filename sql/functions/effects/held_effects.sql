-- Those of these effects that another transaction has locked.
create or replace function signalbox.held_effects(p_ids bigint[]) returns setof bigint
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    return query
    select effect_id from signalbox.open_effects where effect_id = any (p_ids)
    except
    select * from (select effect_id from signalbox.open_effects where effect_id = any (p_ids) for no key update skip locked) free;
end
$$;
