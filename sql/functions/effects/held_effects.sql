-- Those of these effects that another transaction has locked.
create or replace function signalbox.held_effects(p_ids bigint[]) returns setof bigint
language sql volatile set lock_timeout = '1s' as $$
    select id from signalbox.effect_ledger where id = any (p_ids)
    except
    select * from (select id from signalbox.effect_ledger where id = any (p_ids) for no key update skip locked) free
$$;
