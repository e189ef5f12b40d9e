export default "forth";
